"""Version 1's Python names that have since moved or been renamed. Our own code uses none."""
