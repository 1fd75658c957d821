// No actions on tiles break an invariant or differ from the reference model.
#include "fuzz/targets/action_target.hpp"

namespace {

stockade::ActionTarget& grid_target() {
    static auto target = stockade::ActionTarget::or_exit(stockade::ActionTarget::Game::grid);
    return target;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    grid_target().test({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    return grid_target().mutate({data, room}, size, seed);
}
