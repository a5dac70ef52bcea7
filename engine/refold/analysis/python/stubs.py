from refold.analysis.python import body_found, no_body, open_choice, unusable_example

KINDS = [body_found.find, open_choice.find, no_body.find, unusable_example.find]
