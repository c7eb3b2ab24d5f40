"""Prints today's ABI without the fields that were appended to structs which begin with struct_size,
so that abidiff can be strict about all else. Its own suppression for appended fields would also hide
a change to the old ones.

usage: without_growth.py RELEASED.xml TODAY.xml
"""
import sys
from xml.etree import ElementTree


def growing_structs(tree):
    for struct in tree.iter("class-decl"):
        first = struct.find("data-member/var-decl")
        if first is not None and first.get("name") == "struct_size":
            yield struct


released, today = (ElementTree.parse(path) for path in sys.argv[1:3])
sizes = {struct.get("name"): int(struct.get("size-in-bits")) for struct in growing_structs(released)}
for struct in growing_structs(today):
    size = sizes.get(struct.get("name"))
    if size is not None and int(struct.get("size-in-bits")) > size:
        struct.set("size-in-bits", str(size))
        for member in struct.findall("data-member"):
            if int(member.get("layout-offset-in-bits")) >= size:
                struct.remove(member)
print(ElementTree.tostring(today.getroot(), encoding="unicode"))
