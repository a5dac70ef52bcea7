"""A stub that builds on a function of the workspace."""


def shelf_mark(author):
    letters = [letter for letter in author.upper() if letter not in "AEIOU -"]
    return "".join(letters[:3]) + str(len(author))


def shelf_marks(authors):  #@ information body-found «shelf_marks»: that calls shelf_mark
    #@ hover «shelf_marks»: Source
    """
    >>> shelf_marks(["Le Guin", "Austen"])
    ['LGN7', 'STN6']
    >>> shelf_marks(["Dostoevsky"])
    ['DST10']
    >>> shelf_marks(["Eco", "Saint-Exupery", "Woolf"])
    ['C3', 'SNT13', 'WLF5']
    """
    ...
