"""What every game shares: its phases, the teacher's controls, lock-outs, hints and views.

`state.py` has the state, `course.py` moves it through the phases, and `game.py` adds the views and
the places. A game subclasses `TableGame` and fills in its hooks. Read them in that order.

Rulings for every game:
- Where the sheet has no penalty, a wrong answer locks the seat out for 2 seconds, then 4, then 8,
  until a new target, a new turn or a right answer.
- A race goes to the shortest thinking time, not to the best Wi-Fi (see `timing`).
- The first turn or deal is drawn by lot. A turn that runs out is a pass. Nothing waits for a seat
  whose tablets are disconnected.
- The time limit starts after the practice round. It lets a round finish, so that turns are equal,
  except in `continuous` games.
- Equal results share a place. A deck that is too small for the deal is repeated.
- A late seat plays from the next round.
- Without hints, the screen gives no running total and no sign of which cards would work.
"""
