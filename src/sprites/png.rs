use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::fit;
use crate::diagnostic::Diagnostic;
use crate::mods::BinaryFile;

const MAX_SIDE: u32 = 4096;

/// The signature, and the length and name of the header chunk, which the width and height follow.
const START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";

pub(super) fn decode(file: &BinaryFile) -> Result<Pixmap, Diagnostic> {
    let error = |message: String| Diagnostic::error(message).in_file(&file.mod_id, &file.path);
    let Some([width, height, ..]) = file.bytes.strip_prefix(START).map(|header| header.as_chunks().0) else {
        return Err(
            error("this file is not a PNG image".into()).help("export it as PNG; renaming a file does not convert it")
        );
    };
    let (width, height) = (u32::from_be_bytes(*width), u32::from_be_bytes(*height));
    if width > MAX_SIDE || height > MAX_SIDE {
        return Err(error(format!("this image is {width}x{height}, over the limit of {MAX_SIDE}x{MAX_SIDE}")));
    }
    Pixmap::decode_png(&file.bytes).map_err(|reason| error(format!("this PNG is damaged: {reason}")))
}

pub(super) fn draw(file: &BinaryFile, canvas: &mut Pixmap) {
    let Ok(mut image) = decode(file) else { return };
    let mut transform = fit(image.width() as f32, image.height() as f32, canvas);
    // Bilinear sampling skips pixels when it shrinks by more than half.
    while transform.sx < 0.5
        && let Some(mut half) = Pixmap::new(image.width() / 2, image.height() / 2)
    {
        let (across, down) = (half.width() as f32 / image.width() as f32, half.height() as f32 / image.height() as f32);
        paint(&image, Transform::from_scale(across, down), &mut half);
        (image, transform) = (half, transform.pre_scale(1.0 / across, 1.0 / down));
    }
    paint(&image, transform, canvas);
}

fn paint(image: &Pixmap, transform: Transform, canvas: &mut Pixmap) {
    // A picture enlarged this much is pixel art, and should stay sharp.
    let quality = if transform.sx >= 2.0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    canvas.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint { quality, ..PixmapPaint::default() }, transform, None);
}
