input("Target", null);
output("Angle", param("Turn", 30));
print(body("rod").name());
