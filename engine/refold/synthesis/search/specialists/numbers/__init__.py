"""The specialists for numbers: they fit the constants that enumeration would never come by."""
