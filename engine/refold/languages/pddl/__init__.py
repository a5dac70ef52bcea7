"""Classical PDDL: text to domains, problems and plans, with every fault at its place."""
