// A host that only plays, for the test of what such a host links.
#include <stockade/world.hpp>

int main() { return stockade::api::World(stockade::api::Content()).apply("place f Fence").accepted() ? 0 : 1; }
