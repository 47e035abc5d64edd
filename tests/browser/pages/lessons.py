PAGES = [("stranger", "/games/bazhang/lesson/")]
NOT_PAGES = set()


def furnish(player):
    return {}
