"""Rules that rewrite a body into the forms that Python programmers know at a glance."""
