use std::ptr::null_mut;

#[link(name = "OpenCL")]
extern "C" {
    fn clGetPlatformIDs(room: u32, platforms: *mut usize, count: *mut u32) -> i32;
    fn clGetPlatformInfo(platform: usize, name: u32, room: usize, value: *mut u8, size: *mut usize) -> i32;
}

const PLATFORM_NAME: u32 = 0x902;

struct Platform<T>(T);

impl<T: Copy + Into<usize>> Platform<T> {
    fn ask(&self) {
        unsafe { clGetPlatformInfo(self.0.into(), PLATFORM_NAME, 1, &mut 0, null_mut()) }; // @ask
    }
}

fn main() {
    let mut platform = 0;
    unsafe { clGetPlatformIDs(1, &mut platform, null_mut()) };
    Platform(platform).ask(); // @main
}
