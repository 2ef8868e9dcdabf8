"""The tests. docs/testing.md says how to run them.

Those named `test_case_N` are the classroom faults. Each gives the fault, then what must happen.

 1. A reload in any phase: the same seat, hand, score and deadline.
 2. A move sent five times over three reconnects: it scores once.
 3. A spare tablet with no cookies: it takes the seat from the old one.
 4. An open socket goes silent: both ends notice, and catch up afterwards.
 5. The teacher's page closes, or the server is killed: play goes on with no acknowledged move lost.
 6. A pupil is removed and let back in: the same tablet works at once.
 7. Joining 12 s into a 30 s round: 18 s are left.
 8. A tablet's or the server's clock is wrong: no time or winner changes.
 9. A 20-minute pause: cards are hidden, and no time is lost or counted.
10. Standings are hidden: they are in no frame.
11. A proxy blocks WebSockets: the tablet offers the check page, which names the cause.
12. Thirty sign-ins from one address, some wrong: nobody is locked out.
13. A semicolon file, twice: the header is no pupil, and nobody is doubled.
14. `=1+1`, `-3+5`, `3/4`, `00123` and Zoë are exported: the workbook opens as typed, and nothing in
    a CSV file runs.
15. A pupil with matches is moved, archived, merged or erased: every page and export still works.
16. Monday 08:30 in Sydney; a weekly fixture across a clock change: the right week; the same local
    time.
17. Seven teams in five rounds: no second bye, and no bye in a mean.
18. Every format with 2 to 40 entrants: it plays to the end.
19. A beats B, B beats C, C beats A: the table says what decided, or shares the place.
20. A withdrawal; both sides absent: it carries on, and can be undone.
21. An unfinished table; a later correction: the table is named; the effects are shown first.
22. A knockout of 16: everyone plays every round.
23. A slur; a bot's obscure word; *class* and *grass*: never scored or shown; never played; both
    fine.
"""
