stockade_layer(engines PUBLIC stockade_replay)
