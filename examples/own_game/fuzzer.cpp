// The game under libFuzzer. A crash file is a scenario: try `own_game shrink crash-… -o short.scenario`.
#include <stockade/libfuzzer.hpp>

#include "towers.hpp"

STOCKADE_FUZZ_GAME(stockade::api::make_game<OwnGame>)
