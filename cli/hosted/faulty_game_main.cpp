// The example's game, sound but for the way in which TOWERS_FAULT has it fail when a block goes on top of two others.
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "base/platform.hpp"
#include "examples/own_game/towers.hpp"

namespace {

class FaultyTowers final : public Towers<Bug::none> {
public:
    Reply apply(const Action& action) override {
        Reply reply = Towers::apply(action);
        if (fault_ == nullptr || action.y != 2 || reply.kind != Reply::Kind::ok) return reply;
        const std::string_view fault = fault_;
        if (fault == "throw") throw std::runtime_error("too tall");
        if (fault == "crash") std::raise(SIGSEGV);
        if (fault == "exit") std::_Exit(0);
        for (const volatile bool is_stuck = fault == "hang"; is_stuck;) {
        }
        return reply;
    }

private:
    const char* fault_ = stockade::environment_variable("TOWERS_FAULT");
};

}  // namespace

int main(int argc, char** argv) {
    return stockade::api::run_game_program(stockade::api::make_game<FaultyTowers>, {argv, argv + argc});
}
