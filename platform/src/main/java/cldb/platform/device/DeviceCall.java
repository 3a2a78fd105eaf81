package cldb.platform.device;

/** What cldb can ask of a device's process: one constant for each method of the executor. */
enum DeviceCall {
  INFO,
  IMAGE_FORMATS,
  BUILD,
  COMPILE,
  LINK,
  CREATE_BUFFER,
  CREATE_IMAGE,
  WITH_OWN_CONTEXT,
  FINISH,
  LOG,
  KERNEL_NAMES,
  KERNEL,
  KERNEL_INFO,
  WORK_GROUP_INFO,
  SUB_GROUP_INFO,
  ARGUMENT_INFO,
  TAKES_VALUE_OF,
  LAUNCH,
  START,
  READ,
  WRITE,
  COPY_TO,
  FILL,
  SUB_BUFFER,
  CLOSE
}
