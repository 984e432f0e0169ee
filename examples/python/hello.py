import dicegame

print(dicegame.play("hog", lambda state, moves: 3, "fixed", games=1_000))  # a bot that throws three dice
print(dicegame.odds("farkle", "bank-at", "optimal", options={"goal": 1_000}))
