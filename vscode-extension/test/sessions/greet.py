import os

print("run by", os.environ.get("INTERPRETER"))
