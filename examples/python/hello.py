import dicegame

print(dicegame.play("hog", lambda state, moves: 3, "fixed", games=1_000, seed=1))  # a bot of three dice
print(dicegame.odds("farkle", "bank-at", "optimal", options={"goal": 1_000}))
