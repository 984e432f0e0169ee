def strategy(own_score, other_score, turn_total, options=(18, 24)):
    return "hold" if turn_total >= options[own_score < other_score] else "roll"
