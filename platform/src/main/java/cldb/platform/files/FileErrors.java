package cldb.platform.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Says why a file operation failed, without the names of Java's exceptions. */
public final class FileErrors {
  private FileErrors() {}

  /** Returns the cause alone, to follow "cannot read FILE: ". */
  public static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "No such file or directory";
      case AccessDeniedException _ -> "Permission denied";
      case FileAlreadyExistsException e -> e.getFile() + " is in the way";
      case CharacterCodingException _ -> "It is not UTF-8 text";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> Objects.requireNonNullElse(failure.getMessage(), "Input/output error");
    };
  }
}
