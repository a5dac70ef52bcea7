"""What Refold says about PDDL domains and problems."""
