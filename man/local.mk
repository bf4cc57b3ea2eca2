dist_man_MANS += %D%/fsmc.1
