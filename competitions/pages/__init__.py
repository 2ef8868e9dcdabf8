"""Pages that need several of the other packages at once, and the navigation.

This is the top layer, so it may import any subject. A page that needs only one subject lives in
that subject's package. Read `urls.py` first, then `classes.py` and `lessons.py`, which are a
teacher's way from the home page to a running lesson. A child's own pages are in `own/` and
`goals/`, and the tabs are in `navigation/`.
"""
