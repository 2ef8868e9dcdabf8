"""Progress reports and leaderboards. Reports read only attempts, and leaderboards only credits.

Read `period.py` first, which selects the attempts, and then `evidence.py`, which loads and counts
them. `skills/findings.py` turns the counts into verdicts. Each report builds `Figure`s: tables that
can have a chart, and can be downloaded. `leaderboard.py` ranks everyone for staff, and `public.py`
and `race.py` cut that down to what children may see.

Every report counts answers by the same rules:

- A right answer is right even if it lost the round. Silence and absence are not answers, but "I
  don't know" is a wrong one.
- Voided answers and stretch questions are left out. Hinted answers are counted separately.
- A shared tablet's answer is stored for each child on it, and a class counts only the `lead` copy.
  It never makes one child's weakness, unless the filter asks for shared work alone.
- Answers from home count, unless the filter leaves them out.
"""
