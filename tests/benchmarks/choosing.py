"""The processor time and the queries that one child's practice takes to choose and to draft.

    uv run python -m tests.benchmarks.choosing [--days 100]

The child has 30 answers and one race for each day. Each time is the median of eleven. Answers are
read by an index on the child, so the size of the school makes no difference. About half of the time
goes on bringing their levels up to date, which grows with their own history.
"""

import argparse
import time
from statistics import median

from tests.tools.matched_bot import CHILDREN, in_a_new_school, play

WORDS = "because friend people school water could every great answer enough"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--days", type=int, default=100, help="of 30 answers and a race each")
    days = parser.parse_args().days
    ours = in_a_new_school("3")
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from competitions.practice.activities import Activity, draft_activity
    from competitions.practice.choosing import daily, free_games
    from competitions.practice.learner import Learner
    from competitions.practice.worksheets import sheets_for
    from tests.benchmarks import practice

    learner = Learner(ours.enrolled().get().pupil, ours)
    ours.spelling_lists.create(words=WORDS.split(), starts_on=learner.today())
    practice.DAYS_BEFORE = days
    practice.give_a_past(ours, learner.pupil.pk)
    race = Activity("slap-match", ("6 * 7", "7 * 8", "3 * 4"), 120)
    for seed in range(days):
        play(learner, race, CHILDREN["middling"], str(seed))
    for name, work in {
        "daily": lambda: daily(learner),
        "draft_activity": lambda: draft_activity(learner, race),
        "free_games": lambda: free_games(learner),
        "one sheet": lambda: sheets_for(ours, [learner.pupil], learner.today()),
    }.items():
        times = []
        for _ in range(11):
            connection.queries_log.clear()
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                work()
                times.append(time.process_time() - started)
        print(f"{name:15} {1000 * median(times):4.0f} ms {len(queries):3} queries")


if __name__ == "__main__":
    main()
