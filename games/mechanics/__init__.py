"""Ways of playing that several games share, whether their cards have numbers or letters."""
