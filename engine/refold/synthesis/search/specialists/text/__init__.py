"""The specialist for text: it cuts the inputs into pieces, and joins those into the outputs."""
