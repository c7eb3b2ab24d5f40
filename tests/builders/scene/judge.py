"""Prints 1 or 0 for each scene in a file of them, one a line: whether the schema accepts it."""
import json
import sys

try:
    import jsonschema
except ImportError:
    sys.exit(77)

with open(sys.argv[1], encoding="utf-8") as schema_file:
    schema = json.load(schema_file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
with open(sys.argv[2], encoding="utf-8") as scenes:
    print("".join("1" if validator.is_valid(json.loads(line)) else "0" for line in scenes))
