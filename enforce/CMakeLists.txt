stockade_layer(enforce PUBLIC stockade_base)
