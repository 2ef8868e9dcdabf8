"""The icon on the tablets' home screens: one lasting link that leads to each day's lessons."""
