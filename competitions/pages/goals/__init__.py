"""The pages for rewards: a child's map and badges, the class's goal, and certificates."""
