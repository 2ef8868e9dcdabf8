"""What every game shares: its phases, the teacher's controls, lock-outs, hints and views."""
