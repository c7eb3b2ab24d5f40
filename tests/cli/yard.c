#include "tests/cli/yard.h"

void build_yard(void)
{
    write_scene("yard.json",
                "{'version': 1, 'materials': {'road': {'cost': 2}},"
                " 'agents': {'walker': {'radius': 0.5}, 'cart': {'radius': 2}}, 'objects': ["
                "{'type': 'box', 'size': [40, 1, 30], 'position': [0, -0.5, -5]},"
                "{'type': 'box', 'size': [40, 1, 10], 'position': [0, -0.5, 15],"
                " 'material': 'road'},"
                "{'type': 'box', 'size': [1, 3, 25], 'position': [0, 1.5, -7.5],"
                " 'color': [1, 0, 0]},"
                "{'type': 'box', 'size': [10, 1, 10], 'position': [40, -0.5, -10]}]}");
    citybake(0, "build", "yard.json", "-o", "world", "--no-cache");
}
