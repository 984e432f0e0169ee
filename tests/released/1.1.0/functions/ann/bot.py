from fleet import my_ship


def strategy(state, options):
    return options[0] if my_ship(state) in (2, 7) else "FISH"
