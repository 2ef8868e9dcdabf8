"""Reading roster files: bytes to grids of text, and those to pupils. `enrolling` stores them."""
