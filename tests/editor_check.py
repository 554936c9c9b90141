"""What Jedi, which serves Jupyter and many editors, must see of a compiled install."""

import jedi

SOURCE = "from gridgeom.square import SquareCoord\nSquareCoord(0, 0).rotate(90)."
script = jedi.Script(SOURCE, environment=jedi.InterpreterEnvironment())
(method,) = script.goto(2, SOURCE.splitlines()[1].index("rotate"))
assert method.module_path.name == "_coord.py", method.module_path
assert "Rotate this cell" in script.help(2, 20)[0].docstring()
assert {"distance", "step", "x"} <= {each.name for each in script.complete()}
