"""Which skills an answer is evidence of, what the evidence shows, and what to ask next.

Like `games`, this package is pure: no Django, clock or I/O. An *item* is one fact, word or letter.
A *skill* is a named set of items, such as the 7 times table. A *slip* is the kind of mistake that a
wrong answer shows.

Read `items.py` first: it turns an answer into an item and a slip, and those into the skills of
`catalogue.py`. `findings.py` turns counts of answers into verdicts, and `standards.py` maps answers
to curricula. `questions.py` picks the diagnostic questions of a two-minute check.

For daily practice, `sources.py` lists the items that a child may be given, `memory.py` says when
each is due, `picking.py` picks among them, and `daily.py` and `worksheet.py` arrange the picks.
Their constants are judgements, tuned on simulated children (`tests.tools.forgetting`) and never
tried on real ones.
"""
