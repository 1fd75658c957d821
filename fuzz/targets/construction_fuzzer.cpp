// No actions on structures break an invariant or differ from the reference model.
#include "fuzz/targets/action_target.hpp"

namespace {

stockade::ActionTarget& construction_target() {
    static auto target = stockade::ActionTarget::or_exit(stockade::ActionTarget::Game::construction);
    return target;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    construction_target().test({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    return construction_target().mutate({data, room}, size, seed);
}
