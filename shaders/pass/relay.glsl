// llvmpipe pays for every uniform that a pixel reads, but next to nothing for a flat varying. So there,
// the vertex shader hands the settings on, if they fit. The host sets RELAY_VECTORS to zero elsewhere.
#define RELAY (SETTINGS_VECTORS <= RELAY_VECTORS)

uniform Settings u_settings;
