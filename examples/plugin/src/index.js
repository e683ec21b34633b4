let foo = 123
