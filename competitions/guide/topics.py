"""Where each adult's page finds its part of the guide."""

TOPICS = {
    "teachers/start": {
        "start-oyclass-on-a-laptop": "set-up",
        "teach-your-first-lesson": "invitation",
        "find-your-way-around": "home",
        "look-after-your-account": "account sign-in sign-out forgotten reset locked-out way-in",
        "stop-for-the-day": "computer",
    },
    "teachers/pupils": {
        "add-a-class-and-its-pupils": "new-class add-names undo-names record-requests",
        "change-a-pupils-details": "pupils",
        "support-a-child": "pupil",
        "print-sign-in-cards": "cards",
        "make-pairs-and-teams": "teams shuffle swap",
        "make-groups": "groups group",
        "share-your-class-with-another-adult": "adults",
    },
    "teachers/lessons": {
        "get-ready": "class absence room grade seating-plan start-lesson pass",
        "let-the-tablets-in": "lesson",
        "run-the-game": "game end-lesson",
        "plan-a-lesson": "plans plan new-plan edit-plan planned-lesson half-term start-plan "
        "follow-plan save-lesson-as-plan",
        "play-with-real-cards": "real-cards",
        "when-something-goes-wrong": "error",
        "a-child-tapped-the-wrong-name": "wrong-name",
        "the-tablets-cannot-connect": "tablet-check",
    },
    "teachers/practice": {
        "find-each-childs-level": "levels placement",
        "choose-skills": "choose-work",
        "start-daily-practice": "class-link practice-sheets",
        "see-who-has-practised": "practice",
        "set-work": "set-work stop-work",
        "practise-at-home": "home-links",
        "set-a-class-goal": "class-rewards",
        "print-certificates": "certificates",
    },
    "teachers/spelling": {
        "add-the-weeks-list": "words spelling-list spelling-weeks ready-lists delete-lists "
        "class-language",
        "give-the-test": "mark-sheet read-aloud",
        "check-the-marks": "pupil-marks",
        "allow-or-block-a-word": "word-rule",
    },
    "teachers/competing": {
        "read-the-leaderboards": "leaderboard boards",
        "start-a-contest": "contests contest new-contest change-contest contest-working "
        "take-part contest-certificates",
        "add-up-a-season": "seasons season new-season change-season season-certificates "
        "season-of-bands",
        "set-up-a-tournament": "tournaments new-tournament tournament-rules tournament-entrants "
        "entrant",
        "set-the-times": "tournament-schedule calendar",
        "run-a-tournament-on-the-day": "tournament tournament-rounds tournament-log fixture "
        "tournament-paper move-on finish-round type-in lobby",
        "explain-the-standings": "tournament-standings",
        "play-another-school": "visitors guest guest-sheet guest-certificates contest-schools "
        "contest-file contest-invitation",
    },
    "teachers/progress": {
        "see-what-to-teach-next": "teach-next lean give-work",
        "read-a-report": "arithmetic fact spelling standards",
        "give-the-tables-check": "tables-check tables-paper tables-scores",
        "write-to-families": "families",
        "export-results": "exports export",
    },
    "office/school": {
        "overview": "school-reports",
        "settings": "school change-logo",
        "houses": "houses",
        "staff": "staff colleague reinvite invite-list",
        "signing-in-with-google-or-microsoft": "provider provider-start provider-return newcomer",
        "the-new-year": "year year-split year-preview year-undo",
        "languages": "languages english-deck deck",
        "tablets": "tablets-address set-up-tablets",
        "practice-at-home": "home-settings",
        "the-log": "audit-log",
    },
    "office/imports": {
        "what-can-be-read": "school-import import-job",
        "undo": "undo-import",
        "duplicates": "merge",
    },
    "office/exports": {"the-api": "api-tokens api-token"},
    "office/privacy": {
        "what-is-stored": "privacy",
        "one-child": "directory record",
        "erasing-a-child": "erase",
    },
    "office/backups": {
        "backing-up": "backups",
        "restoring": "restore set-up-restore restored",
    },
}
"""By page and heading, the names of routes. Templates name "error", "game" and "lobby"."""

PLACE_OF = {
    route: f"{page}#{heading}"
    for page, headings in TOPICS.items()
    for heading, routes in headings.items()
    for route in routes.split()
}
