// The game as a rapidcheck property. A failure leaves its shrunk scenario in the working folder.
#include <stockade/rapidcheck.hpp>

#include "towers.hpp"

namespace api = stockade::api;

int main() {
    api::GameTester tester(api::make_game<OwnGame>);
    return rc::check("no game breaks an invariant", [&] { api::assert_passes(tester, *api::games(tester)); }) ? 0 : 1;
}
