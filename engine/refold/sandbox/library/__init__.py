"""The built-ins, methods and standard modules that evaluated code may use, each with its guard."""
