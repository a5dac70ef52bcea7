"""Finds Python functions that are alike, and extracts the function that two have in common.

Each folder is one step, and imports only those before it:

    workspace/      lists each file's functions, and suggests pairs that share many features
    comparison/     reads a pair as terms, and anti-unifies them
    safety/         tells what can move without a change in behaviour
    choice/         picks the region to extract, and a hole for each difference in it
    annotation/     gives the common function its types
    writing/        writes the common function and its two calls
    placement/      turns that code into changes to files, which must compile

`jobs.py` runs the steps from comparison to writing, and judges whether the result is worth a hint.
"""
