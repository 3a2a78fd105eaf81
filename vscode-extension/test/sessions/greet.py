import os
import sys

print("run by", os.environ.get("INTERPRETER"))
sys.exit(3)
