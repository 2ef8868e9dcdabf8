"""The pages on which teachers set up and follow contests.

The rules are in `competitions.contests`. Each file here is one page or form, so start from
`urls.py`. The school calendar is routed from here too, so that it can show contests.
"""
