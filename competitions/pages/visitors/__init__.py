"""The pages of a tournament with visitors: the organiser's, and the visiting teacher's."""
