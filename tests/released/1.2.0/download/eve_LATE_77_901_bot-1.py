def strategy(own, other, turn):
    return "hold"
