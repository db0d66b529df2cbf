import "../make";
import "../book";
import "../phone";
import "../package";
import "../embed";
import "../sizes";
import "../browsers";
