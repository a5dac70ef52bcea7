"""The `.rps` language: examples, traces and recursive program schemes."""
