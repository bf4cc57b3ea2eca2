include_HEADERS += runtime/fsmrt_math.h
