//! Picture files. The header is read first, and its word is checked before any memory is taken for pixels.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::Picture;
use super::signature::{Format, recognise};
use crate::error::check_pixels;
use crate::{Error, Result, Screenshot};

const CUT_SHORT: &str = "the file is cut short";

impl Picture {
    /// Reads a PNG, JPEG, WebP, GIF (its first frame), BMP, PBM, PGM or PPM file, turned as its EXIF data says.
    ///
    /// ```
    /// use ninefold_picture::{Picture, Sampling};
    ///
    /// let picture = Picture::decode(b"P1 3 2  1 0 1  0 1 0")?;
    /// assert_eq!(picture.to_layout(&Sampling::default())?.to_rows(), ["X.X", ".X."]);
    /// # Ok::<(), ninefold_picture::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unrecognised`], [`Error::Corrupt`], or [`Error::TooLarge`] from the header alone.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let image = upright(bytes)?;
        let pixels = image.pixels().map(|(_, _, pixel)| pixel.0);
        Ok(Self::from_pixels(image.width() as usize, image.height() as usize, pixels))
    }
}

impl Screenshot {
    /// Reads any file that [`Picture::decode`] does, in colour.
    ///
    /// # Errors
    /// As for [`Picture::decode`].
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let image = upright(bytes)?;
        let (width, height) = (image.width() as usize, image.height() as usize);
        match image.has_alpha() {
            true => Self::from_rgba(width, height, &image.into_rgba8()),
            false => Ok(Self { width, height, rgb: image.into_rgb8().into_raw() }),
        }
    }
}

fn upright(bytes: &[u8]) -> Result<DynamicImage> {
    let format = recognise(bytes).ok_or(Error::Unrecognised)?;
    let (mut image, orientation) = match format {
        Format::Jpeg => jpeg(bytes),
        Format::Png => other(bytes, format, ImageFormat::Png),
        Format::WebP => other(bytes, format, ImageFormat::WebP),
        Format::Gif => other(bytes, format, ImageFormat::Gif),
        Format::Bmp => other(bytes, format, ImageFormat::Bmp),
        Format::Netpbm => other(bytes, format, ImageFormat::Pnm),
    }?;
    image.apply_orientation(orientation);
    Ok(image)
}

impl Format {
    /// The name, and the most pixels that the format's compression can get from a byte.
    fn traits(self) -> (&'static str, u64) {
        match self {
            Self::Png => ("PNG", 8 * 1032),
            Self::Jpeg => ("JPEG", 8 * 64),
            // A lossless one has no such bound, but only a blank picture comes near this.
            Self::WebP => ("WebP", 1 << 14),
            Self::Gif => ("GIF", 4096),
            Self::Bmp => ("BMP", 4096),
            Self::Netpbm => ("PBM", 8),
        }
    }

    fn corrupt(self, reason: impl Display) -> Error {
        // Decoders may quote the file.
        let reason = crate::font::printable(&reason.to_string()).chars().take(200).collect();
        Error::Corrupt { format: self.traits().0, reason }
    }

    fn check_header(self, width: u64, height: u64, bytes: &[u8]) -> Result<()> {
        check_pixels(width, height)?;
        match width * height {
            0 => Err(self.corrupt("it has no pixels")),
            pixels if pixels / self.traits().1 > bytes.len() as u64 => Err(self.corrupt(format_args!(
                "{CUT_SHORT}: {} bytes cannot hold {width}×{height} pixels",
                bytes.len()
            ))),
            _ => Ok(()),
        }
    }

    /// The size in a header of fixed shape. The decoders refuse the very largest in words of their own.
    fn stated_size(self, bytes: &[u8]) -> Option<(u64, u64)> {
        let field = |at: usize| bytes.get(at..)?.first_chunk::<4>().copied();
        let signed = |at| Some(i32::from_le_bytes(field(at)?).unsigned_abs().into());
        let unsigned = |at| Some(u32::from_be_bytes(field(at)?).into());
        match self {
            Self::Png if field(12)? == *b"IHDR" => unsigned(16).zip(unsigned(20)),
            Self::Bmp if matches!(signed(14)?, 40..=124) => signed(18).zip(signed(22)),
            _ => None,
        }
    }
}

fn other(bytes: &[u8], format: Format, decoder: ImageFormat) -> Result<(DynamicImage, Orientation)> {
    let failed = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => format.corrupt(CUT_SHORT),
        ImageError::Decoding(error) => format.corrupt(std::error::Error::source(&error).unwrap_or(&error)),
        ImageError::Limits(_) => format.corrupt("it claims more pixels than its bytes can hold"),
        error => format.corrupt(error),
    };
    if let Some((width, height)) = format.stated_size(bytes) {
        check_pixels(width, height)?;
    }
    // A GIF's frame has a size of its own, which is believed no more than the picture's.
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), decoder), image::Limits::default());
    limits.max_alloc = Some((8 << 20) + 8 * format.traits().1 * bytes.len() as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    format.check_header(width.into(), height.into(), bytes)?;
    let orientation = decoder.orientation().map_err(failed)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(failed)?, orientation))
}

/// The `image` crate would paint the missing part of a damaged JPEG grey and say nothing.
fn jpeg(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let format = Format::Jpeg;
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    // Stray bytes between the headers are harmless; faults in the pixels are not.
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(|error| format.corrupt(error))?;
    decoder.set_options(options.set_strict_mode(true));
    let (width, height) = decoder.dimensions().unwrap_or_default();
    format.check_header(width as u64, height as u64, bytes)?;
    // Coded data never holds the end marker, so a file without one after its headers is not whole.
    if !bytes[first_scan(bytes)..].windows(2).any(|pair| pair == [0xff, 0xd9]) {
        return Err(format.corrupt(CUT_SHORT));
    }
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let rgb = decoder.decode().map_err(|error| format.corrupt(error))?;
    let image =
        RgbImage::from_raw(width as u32, height as u32, rgb).ok_or_else(|| format.corrupt(CUT_SHORT))?;
    Ok((image.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Where the headers end, thumbnails among them.
fn first_scan(jpeg: &[u8]) -> usize {
    let mut at = 2;
    while let Some(&[0xff, marker, high, low, ..]) = jpeg.get(at..)
        && marker != 0xda
    {
        at += if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    at.min(jpeg.len())
}
