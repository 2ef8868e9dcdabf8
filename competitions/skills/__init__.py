"""What an answer is evidence of, and what the evidence shows. Pure, like the games."""
