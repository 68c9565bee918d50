int8_t = int
uint8_t = int
uint16_t = int
uint32_t = int
uint64_t = int
