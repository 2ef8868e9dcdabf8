"""The links that lead around the adults' pages: the masthead, the tabs and the way back."""
