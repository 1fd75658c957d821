// The whole `stockade` command line, on the game: try `own_game fuzz`.
#include "towers.hpp"

int main(int argc, char** argv) {
    return stockade::api::run_game_program(stockade::api::make_game<OwnGame>, {argv, argv + argc});
}
